"""The tool calls by which a model would sign in to the sample site. The last gives the page."""

import os


def steps(user):
    return [
        ("browser_navigate", {"url": os.environ["SITE"] + "/login"}),
        ("browser_type", {"name": "User", "text": user}),
        ("browser_type", {"name": "Password", "text": "open-sesame-42"}),
        ("browser_click", {"selector": "form button"}),
        ("browser_markdown", {}),
    ]
