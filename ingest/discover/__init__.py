"""Find a site's URLs, and route each one."""
