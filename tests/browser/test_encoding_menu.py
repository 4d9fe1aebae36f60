"""A host corrects the encoding of an uploaded file on a phone, without uploading it again."""

from playwright.sync_api import expect

from tests.browser.screens import tap


def upload(phone, path, content):
    phone.goto(phone.url.split("/console/")[0] + path)
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": content}
    phone.locator("input[type=file]").set_input_files(file)
    phone.locator("button.primary").click()


def read_again(phone, encoding):
    phone.get_by_label("Encoding").select_option(label=encoding)
    tap(phone, "Read the file again")
    expect(phone.locator("#encoding-menu")).to_contain_text(f"The file was read as {encoding}.")


def test_players_and_levels_are_read_again(empty_room):
    server = empty_room.server
    server.submit("/new", name="Tonight")
    phone = empty_room.console()
    upload(phone, "/console/roster", "Paweł Wąs\nAnn Lee\nBo".encode("cp1250"))
    expect(phone.locator("#encoding-menu")).to_contain_text("was read as Western European")
    read_again(phone, "Central European (Windows-1250)")
    tap(phone, "Enter and seat")
    expect(phone.locator("body")).to_contain_text("Paweł Wąs")

    upload(phone, "/levels/import", "Piątek\n35/70 20 min\n50/100 20 min".encode("utf-16-le"))
    expect(phone.locator(".errorlist")).to_contain_text("Choose its encoding")
    read_again(phone, "UTF-16, little-endian")
    expect(phone.locator("#passed-over")).to_contain_text("Piątek")
    tap(phone, "Save the levels")
    expect(phone.locator("body")).to_contain_text("The levels are saved")
