"""One module a benchmark. Each has `run(quick)`, which returns rows for the report."""
