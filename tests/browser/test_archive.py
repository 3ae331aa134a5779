"""Finished fights in the browser's own IndexedDB."""

from playwright.sync_api import expect

from support.browser import IS_ARCHIVED
from support.taps import follow, go, reloaded, tap

BLOCK = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };"
SHARES_FILES = """
navigator.canShare = ({ files }) => files[0].type === "text/plain";
navigator.share = async ({ files }) => { window.shared = files[0]; };"""
NOTE_CONNECTIONS = """{
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    window.connection = this;
    return transaction.apply(this, given);
  };
}"""


def finish_a_fight(page):
    tap(page, "New Avatar", "Add combatants", "I am the GM", "Bandit", "Close")
    tap(page, "Start the fight", "Encounter menu", "End the fight")
    return page


def archived(page):
    page.locator("html").evaluate(
        f"async () => {{ while (!({IS_ARCHIVED})()) await new Promise(requestAnimationFrame); }}"
    )
    return page


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_finished_fight_moves_to_indexeddb_and_runs_again_after_a_reload(open_app, second_tab):
    page = archived(finish_a_fight(open_app("#/combat")))
    assert heading(reloaded(page)).text_content() == "The fight is over"
    other = second_tab(page, "#/combat")
    follow(other, "Encounter 1")
    tap(other, "Run again")
    expect(page.get_by_role("button", name="Start the fight")).to_be_visible()


def test_a_shared_backup_brings_an_archived_fight_to_another_device(open_app, page, new_page):
    page.add_init_script(SHARES_FILES)
    go(archived(finish_a_fight(open_app("#/combat"))), "#/saves")
    tap(page, "Back up", "Share the backup")
    name, kind, text = page.evaluate("async () => [shared.name, shared.type, await shared.text()]")
    assert (name.rpartition(".")[2], kind) == ("txt", "text/plain")
    other = open_app("#/open", new_page())
    file = {"name": name, "mimeType": kind, "buffer": text.encode()}
    other.locator("input[type=file]").set_input_files(file)
    tap(other, "Restore")
    expect(other.locator("#toast")).to_contain_text("The backup is restored.")
    go(reloaded(archived(other)), "#/combat")
    follow(other, "Encounter 1")
    expect(heading(other)).to_have_text("The fight is over")


def test_a_connection_that_was_dropped_is_opened_again(open_app, page):
    page.add_init_script(NOTE_CONNECTIONS)
    archived(finish_a_fight(open_app("#/combat")))
    page.evaluate("connection.close()")
    tap(page, "Run again", "Start the fight", "Encounter menu", "End the fight")
    assert heading(reloaded(archived(page))).text_content() == "The fight is over"


def test_with_indexeddb_blocked_the_fight_stays_and_the_app_says_so(open_app, page):
    page.add_init_script(BLOCK)
    finish_a_fight(open_app("#/combat"))
    expect(page.get_by_role("banner")).to_contain_text("The archive will not open.")
    assert heading(reloaded(page)).text_content() == "The fight is over"


def test_the_app_warns_before_the_storage_is_full(open_app):
    page = open_app("#/characters")
    page.evaluate("localStorage.setItem('another site', 'x'.repeat(5_100_000))")
    tap(reloaded(page), "Brenna")
    expect(page.get_by_role("banner")).to_contain_text("Storage is nearly full.")
    follow(page, "Make room")
    expect(page.get_by_role("main")).to_contain_text("Characters (1)")


def test_paper_gets_all_of_a_long_journal(open_app):
    page = open_app("#/characters")
    tap(page, "Brenna")
    page.evaluate("""() => {
      const key = Object.keys(localStorage).find((each) => each.includes(":character/"));
      const save = JSON.parse(localStorage[key]);
      save.data.journal = Array.from(Array(12), (_, n) => ({ id: `${n}`, at: n, text: "Met" }));
      localStorage[key] = JSON.stringify(save);
    }""")
    on_paper = reloaded(page).locator(".print-only .written", has_text="Met")
    expect(on_paper).to_have_count(10)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert on_paper.count() == 12
