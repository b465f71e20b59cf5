from handscore.cli import main

main()
