import pytest

from webui import services
from webui.app import create_app

TOKEN = "open-sesame"


@pytest.fixture
def app(home):
    app = create_app(home, TOKEN)
    yield app
    services.close(app)


@pytest.fixture
def stranger(app):
    """A client that has no token."""
    return app.test_client()


@pytest.fixture
def client(app):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {TOKEN}"
    return client
