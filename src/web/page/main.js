// Starts the solver, opens the address's puzzle, and shows each change in every part of the page.

/** The first is where a visitor arrives. */
const EXAMPLES = {
  "Lights Out": "#v=1&size=5x5&rule=lights-out&on=all",
  "The judge's refrigerator": "#v=1&size=4x4&rule=row-column&on=4004",
  "No solution": "#v=1&size=5x5&rule=lights-out&on=8000000",
  "A ring of levers":
    "#v=1&size=3x3&rule=levers&lever=e00.North&lever=640.North-east&lever=248.East&lever=058.South-east" +
    "&lever=038.South&lever=130.South-west&lever=920.West&lever=d00.North-west&target=on&holes=080&on=a10",
  "500 × 500": "#v=1&size=500x500&rule=lights-out&show=1&on=all",
};

async function main() {
  onClick("dismiss", () => complain(null));
  try {
    await startEngine();
  } catch {
    complain("This page needs a browser with WebAssembly SIMD, such as a current Chrome, Firefox or Safari.");
    return;
  }
  const [home] = Object.values(EXAMPLES);
  const session = new Session(readLink(home));
  const search = new Search(session, () => showProgress(search));
  mountPaste(session);
  session.views.push(
    () => search.follow(),
    mountTable(session, search),
    mountTools(session),
    mountAnswer(session, search),
    mountSettings(session),
    mountLevers(session),
    mountExplore(session),
    mountSaving(session, search),
  );
  const links = Object.entries(EXAMPLES).map(([name, href]) =>
    Object.assign(element("a", "", name), { href }),
  );
  byId("examples").append(...links);
  document.querySelector("main")?.removeAttribute("hidden");

  addEventListener("hashchange", ({ newURL }) => session.follow(new URL(newURL).hash || home));
  if (location.hash) session.follow(location.hash);
  session.past = [];
  session.render();
}

main();
