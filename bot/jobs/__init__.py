"""Work that leaves the process, and the watch on the services that it goes to."""
