"""One walk through a replay gives its verdict, its moments, its tries at each skill and its habits."""
