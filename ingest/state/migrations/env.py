"""Run by Alembic, on the connection that `upgrade` hands it."""

from alembic import context

context.configure(**context.config.attributes, render_as_batch=True)
context.run_migrations()
