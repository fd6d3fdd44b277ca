"""Whether this installation runs the compiled engine."""

from fracas.core.engine import dice

COMPILED = not dice.__file__.endswith(".py")
