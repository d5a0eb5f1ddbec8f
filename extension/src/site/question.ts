/** Asking who is working. The dialog's words stand in the page. */

import { element } from "../dom";
import { type Pupil, register, storageOf, takeTurn, unclaimedStorage } from "./pupils";

/** The storage of whoever is working. The first pupil's is known early, so the app need not wait. */
export async function pupilsStorage(dialog: HTMLDialogElement): Promise<string> {
  const { pupils, current } = register();
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const known = arrival?.type === "reload" && pupils.find(({ storage }) => storage === current);
  const [fresh, unclaimed] = [storageOf(String(Date.now())), await unclaimedStorage()];
  const pupil = Promise.resolve(known || ask(dialog, fresh, unclaimed)).then(takeTurn);
  window.lifelabPupil = pupil;
  return pupils.length || unclaimed ? (await pupil).storage : fresh;
}

async function ask(dialog: HTMLDialogElement, fresh: string, unclaimed?: string): Promise<Pupil> {
  const form = dialog.querySelector("form")!;
  const field = form.querySelector<HTMLInputElement>("[name=pupil]")!;
  if (!unclaimed) form.querySelector("fieldset")!.remove();
  const typed = () => field.value.normalize().trim().replace(/\s+/g, " ");
  const isTyped = ({ name }: Pupil) => name.toLowerCase() === typed().toLowerCase();
  field.oninput = () =>
    field.setCustomValidity(register().pupils.some(isTyped) ? field.dataset.taken! : "");

  const chosen = await new Promise<Pupil>((choose) => {
    const buttons = register().pupils.map((pupil) =>
      element("button", { onclick: () => choose(pupil) }, pupil.name),
    );
    dialog.querySelector(".pupils")!.append(...buttons);
    form.onsubmit = (event) => {
      event.preventDefault();
      const claims = new FormData(form).get("earlier") === "mine";
      choose({ name: typed(), storage: claims ? unclaimed! : fresh });
    };
    dialog.onclose = () => dialog.isConnected && dialog.showModal(); // Escape is no answer
    dialog.showModal();
  });
  dialog.remove();
  return chosen;
}
