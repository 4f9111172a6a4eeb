from rules_ref.cli.main import main

raise SystemExit(main())
