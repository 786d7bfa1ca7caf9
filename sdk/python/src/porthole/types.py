"""Answers and nested fields, as TypedDicts. Their keys are spelled as in the JSON."""

from ._gateway_types import *
from ._generated.types import *
