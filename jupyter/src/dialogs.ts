import { Dialog, InputDialog, Notification, showDialog } from "@jupyterlab/apputils";
import type { IDocumentManager } from "@jupyterlab/docmanager";
import { FileDialog } from "@jupyterlab/filebrowser";
import { Widget } from "@lumino/widgets";
import type { Editor } from "../../webviews/src/hosting/editor";

type Dialogs = Pick<Editor, "pick" | "ask" | "chooseFiles" | "chooseTarget" | "withProgress" | "tell">;

const SHOWN_MILLISECONDS = { passing: 2000, information: 6000, warning: 15_000, error: false } as const;
const QUICK_MILLISECONDS = 400;
/** JupyterLab cuts a notification off here. */
const LONGEST_NOTIFICATION = 140;

export function labDialogs(manager: IDocumentManager): Dialogs {
  const ask: Dialogs["ask"] = async (title, text) =>
    (await InputDialog.getText({ title, text })).value ?? undefined;
  return {
    ask,
    async pick(title, choices) {
      const list = Object.assign(document.createElement("select"), {
        size: Math.max(2, Math.min(14, choices.length)),
        className: "kekulens-choices",
      });
      list.append(
        ...choices.map(
          ({ label, description }, index) =>
            new Option(description ? `${label} — ${description}` : label, "", !index, !index),
        ),
      );
      const body = new Widget({ node: list });
      const dialog = new Dialog({ title, body, focusNodeSelector: "select" });
      list.addEventListener("dblclick", () => dialog.resolve());
      return (await dialog.launch()).button.accept ? choices[list.selectedIndex] : undefined;
    },
    chooseFiles: async (title) =>
      (await FileDialog.getOpenFiles({ manager, title })).value?.map(({ path }) => path),
    async chooseTarget(title, suggested, isFolder) {
      const path = (await ask(title, suggested.replace(/^\.\//, "")))?.replace(/^\/+/, "");
      const exists =
        path &&
        !isFolder &&
        (await manager.services.contents.get(path, { content: false }).then(Boolean, () => false));
      const buttons = [Dialog.cancelButton(), Dialog.warnButton({ label: "Replace" })];
      return exists &&
        !(await showDialog({ title: `${path} exists already`, body: "Replace it?", buttons })).button.accept
        ? undefined
        : path || undefined;
    },
    async withProgress(title, work, isQuick) {
      const stop = new AbortController();
      let id: string | undefined;
      const actions = [{ label: "Cancel", callback: () => stop.abort() }];
      const timer = setTimeout(
        () => (id = Notification.emit(title, "in-progress", { autoClose: false, actions })),
        isQuick ? 3 * QUICK_MILLISECONDS : QUICK_MILLISECONDS,
      );
      try {
        return await work(
          (progress, message) =>
            id &&
            Notification.update({ id, message: `${title}: ${message}`, progress: Math.min(progress, 0.99) }),
          stop.signal,
        );
      } finally {
        clearTimeout(timer);
        // A toast appears a moment after it is asked for, and one that is dismissed before that stays for good.
        if (id) Notification.update({ id, type: "default", autoClose: 1, actions: [] });
        setTimeout(() => id && Notification.dismiss(id), 1000);
      }
    },
    tell(message, level = "information") {
      const actions =
        message.length > LONGEST_NOTIFICATION
          ? [
              {
                label: "Read all",
                callback: () =>
                  void showDialog({ title: "Kekulens", body: message, buttons: [Dialog.okButton()] }),
              },
            ]
          : [];
      Notification.emit(message, level === "error" || level === "warning" ? level : "info", {
        autoClose: SHOWN_MILLISECONDS[level],
        actions,
      });
    },
  };
}
