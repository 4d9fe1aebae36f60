from tests.servers import ROOT

LONGEST_LINE = 160  # Aim for 120.


def test_no_line_is_too_long_to_read():
    templates = sorted(ROOT.glob("templates/**/*.html"))
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in templates
        for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1)
        if len(line) > LONGEST_LINE
    ]
    assert templates
    assert too_long == []
