// The playground: two views, of which the address names one.

import { find } from "giveway/page.js";
import { CrowdView } from "playground/crowd.js";
import { openSearch } from "playground/search.js";

function showView() {
  const wanted = location.hash === "#search" ? "search" : "crowd";
  for (const name of ["crowd", "search"]) {
    find(`.view.${name}`, HTMLElement).hidden = name !== wanted;
    find(`nav [href="#${name}"]`, HTMLElement).ariaCurrent = String(name === wanted);
  }
}

addEventListener("hashchange", showView);
showView();
new CrowdView(find(".view.crowd", HTMLElement));
openSearch(find(".view.search", HTMLElement));
