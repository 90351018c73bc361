from minewise.cli import main

raise SystemExit(main())
