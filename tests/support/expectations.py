def narrowed(actual, expected):
    """The parts of a JSON result that an expectation speaks of."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: narrowed(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [narrowed(*pair) for pair in zip(actual, expected, strict=True)]
    return actual
