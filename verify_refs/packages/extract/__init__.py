"""Finding the names of packages in a file, and deciding what each stands for, before anything is sent."""
