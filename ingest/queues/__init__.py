"""Run page jobs, in this process or on workers."""
