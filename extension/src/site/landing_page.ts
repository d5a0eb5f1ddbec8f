/** The script of the landing pages. It passes a worksheet from a link or a file on to the app. */

import { canStore, type Problem, show } from "./problems";
import { fromFile, fromLink, LINK_PREFIX, sendToApp, type Worksheet } from "./worksheet";

async function open(read: () => Promise<Worksheet>, problem: Problem): Promise<void> {
  if (!canStore()) return;
  try {
    const worksheet = await read();
    sendToApp(worksheet);
    history.replaceState(null, "", location.pathname); // else Back would lead here again and again
    location.assign(`lab/index.html?language=${worksheet.path.slice(0, 2)}`);
  } catch {
    show(problem);
  }
}

function followLink(): void {
  if (location.hash.startsWith(LINK_PREFIX)) void open(() => fromLink(location.hash), "bad-link");
}

// Files reach Python through a service worker, which browsers allow only over HTTPS.
if (!("serviceWorker" in navigator) || location.protocol === "file:") show("insecure");
for (const chooser of document.querySelectorAll("input")) {
  chooser.onchange = async () => {
    await open(() => fromFile(chooser.files![0]!), "bad-file");
    chooser.value = "";
  };
}
addEventListener("hashchange", followLink);
followLink();
