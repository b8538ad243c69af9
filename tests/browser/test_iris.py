from playwright.sync_api import expect

from benchmarks.harness import settle


def test_a_pasted_flower_with_typed_priors_and_blanks_survives_a_reload(visit):
    page = visit("iris")
    answer, paste = page.locator(".bl-stage .bl-answer"), page.get_by_label("Paste a row")
    paste.fill("6.0 2.9 4.9")
    paste.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not four sizes")
    expect(paste).to_have_value("6.0 2.9 4.9")
    paste.fill("6.0 2.9 4.9 1.6")
    paste.press("Enter")
    expect(answer).to_contain_text("versicolor 0.6316")
    for box, prior in zip(page.locator("[name=priors]").all(), ("5", "5", "90"), strict=True):
        box.fill(prior)
        box.press("Tab")
    expect(answer).to_contain_text("virginica 0.9130")
    page.get_by_role("button", name="As in training").click()
    for name in "sepal length", "sepal width", "petal width":
        page.get_by_label(f"Leave out the {name}").click()
    settle(page)
    page.reload()
    settle(page)
    expect(answer).to_contain_text("virginica 0.5438")


def test_a_wrongly_named_flower_opens_in_the_iris_page(visit):
    page = visit("naive-bayes?picture=errors&seed=0&features=petal_length,petal_width")
    page.get_by_role("link", name="versicolor called virginica").click()
    expect(page.get_by_label("Sepal length, exact value")).to_have_value("")
    expect(page.locator(".bl-stage .bl-answer strong")).to_have_text("virginica")
