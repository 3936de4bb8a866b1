from scarbook.cli import main

# Workers import this module again.
if __name__ == "__main__":
    main()
