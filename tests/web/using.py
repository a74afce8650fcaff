"""What a person does on the page."""

import time
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import expect

BIB = b"@article{lee, author={Kim Lee}, title={A study of owls at night}, journal={Nature}, year={2020}}\n"
expect.set_options(timeout=60_000)


def file(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def start(page, *files):
    page.get_by_label("Drop files here").set_input_files(files)
    page.get_by_role("button", name="Check references").click()


def check(page, *files):
    start(page, *files)
    expect(page.locator(".outcome")).to_be_visible()


def paste(page, text):
    page.get_by_label("Or paste text").fill(text)
    page.get_by_role("button", name="Check references").click()


def sign_off(page, party):
    page.locator(".entry", has_text=party).get_by_role("button", name="Sign off…").click()
    page.get_by_label("Your name").fill("A. Clerk")
    page.get_by_label("How you checked it").fill("Read it")
    page.keyboard.press("Enter")
    expect(page.locator(".entry", has_text=party)).to_contain_text("Checked by hand by A. Clerk")


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value


def client_for(address):
    origin = f"http://{urlsplit(address).netloc}"
    return httpx.Client(
        base_url=address, headers={"Origin": origin}, follow_redirects=True, trust_env=False, timeout=60
    )


def check_over_http(client, *files):
    address = client.post("checks", files=[("files", file) for file in files]).url
    while not client.get(address.join("progress")).json()["finished"]:
        time.sleep(0.01)
    return client.get(address)
