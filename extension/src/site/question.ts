/** Asking who is working. The dialog's words stand in the page. */

import { element } from "../dom";
import {
  leaveAfterTurn,
  newStorage,
  type Pupil,
  register,
  takeTurn,
  unclaimedStorage,
} from "./pupils";

/** The storage of whoever is working. The first pupil's is known early, so the app need not wait. */
export async function pupilsStorage(dialog: HTMLDialogElement): Promise<string> {
  const { pupils, current } = register();
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const known = arrival?.type === "reload" && pupils.find(({ storage }) => storage === current);
  const [fresh, unclaimed] = [newStorage(), await unclaimedStorage()];
  const pupil = (window.lifelabPupil = Promise.resolve(known || ask(dialog, fresh, unclaimed)));
  void pupil.then(leaveAfterTurn);
  return pupils.length || unclaimed ? (await pupil).storage : fresh;
}

async function ask(dialog: HTMLDialogElement, fresh: string, unclaimed?: string): Promise<Pupil> {
  const form = dialog.querySelector("form")!;
  const field = form.querySelector<HTMLInputElement>("[name=pupil]")!;
  if (!unclaimed) form.querySelector("fieldset")!.remove();
  const typed = () => field.value.normalize().trim().replace(/\s+/g, " ");
  field.oninput = () => {
    const isTaken = register().pupils.some(
      ({ name }) => name.toLowerCase() === typed().toLowerCase(),
    );
    field.setCustomValidity(isTaken ? field.dataset.taken! : typed() ? "" : field.dataset.missing!);
  };
  field.setCustomValidity(field.dataset.missing!);

  const chosen = await new Promise<Pupil>((choose) => {
    const buttons = register().pupils.map((pupil) =>
      element("button", { onclick: () => choose(pupil) }, pupil.name),
    );
    if (buttons.length) dialog.querySelector(".pupils")!.append(...buttons);
    else dialog.querySelector(".known")!.remove();
    form.onsubmit = (event) => {
      event.preventDefault();
      const claims = new FormData(form).get("earlier") === "mine";
      choose({ name: typed(), storage: claims ? unclaimed! : fresh });
    };
    dialog.onclose = () => dialog.isConnected && dialog.showModal(); // Escape is no answer
    dialog.showModal();
  });
  dialog.remove();
  return takeTurn(chosen);
}
