// The student's standing, and their history as a file.
import { call } from "./marker.js";
import { element, newVisit, remember, show, template } from "./page.js";

export async function showProgress() {
  newVisit();
  const page = template("progress");
  const [standing, outcome, picker] = [".standing", ".outcome", "input"].map((each) =>
    page.querySelector(each),
  );

  async function replace(content, done) {
    try {
      standing.innerHTML = await call("load", { content });
      remember("questions", []);
      outcome.textContent = done;
    } catch (error) {
      outcome.textContent = `That file was not loaded, and your progress here is unchanged. ${error.message}`;
    }
  }

  page.querySelector(".save").onclick = async () => {
    try {
      const href = URL.createObjectURL(new Blob([await call("save")]));
      element("a", { href, download: "history.sqlite3" }).click();
      outcome.textContent = "Your progress is saved as history.sqlite3.";
    } catch (error) {
      outcome.textContent = error.message;
    }
  };
  page.querySelector(".load").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files;
    const hasProgress = standing.querySelector(".mastery");
    if (file.size > 50e6)
      outcome.textContent = "That file is larger than 50 MB, so it was not loaded.";
    else if (!file.size)
      outcome.textContent = "That file is not a practice history, so it was not loaded.";
    else if (
      !hasProgress ||
      confirm("The file will replace the progress in this browser. Load it?")
    ) {
      await replace(new Uint8Array(await file.arrayBuffer()), "Your progress is loaded.");
    }
    picker.value = "";
  };
  page.querySelector(".erase").onclick = () => {
    if (confirm("Erase all your progress from this browser?"))
      replace(new Uint8Array(), "Your progress is erased.");
  };
  show(page);
  call("progress").then(
    (html) => (standing.innerHTML = html),
    (error) => standing.replaceChildren(element("p", {}, error.message)),
  );
}
