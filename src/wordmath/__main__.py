from wordmath.cli.app import main

main()
