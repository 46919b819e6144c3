from mcplint.cli import run

run()
