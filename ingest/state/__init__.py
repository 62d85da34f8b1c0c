"""What is known about each site: tables, queries and migrations."""
