from rules_ref.engine.cli.main import main

raise SystemExit(main())
