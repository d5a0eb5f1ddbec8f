"""Run a notebook in a real kernel, without a browser."""

from nbclient import NotebookClient


def executed(notebook, folder=None, *, allow_errors=False):
    """The notebook, with its outputs filled in. What an Output widget would show is among them."""
    client = NotebookClient(notebook, timeout=120, allow_errors=allow_errors)
    # nbclient answers those widgets on the socket that it waits on, and can then miss its reply.
    client.widget_registry = {}
    return client.execute(cwd=folder and str(folder))
