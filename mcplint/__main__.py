import sys

from mcplint.cli import main

sys.exit(main())
