from lootlens_cli import main

main()
