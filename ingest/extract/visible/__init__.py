"""Makes the DOM say what a visitor sees, in plain HTML, before the body is chosen."""
