// Has the worker keep the book, says truthfully whether it is kept, and announces a new version.

import { ours, toast } from "./page.js";

/** @param {ServiceWorker} worker */
function hasEveryFile(worker) {
  const channel = new MessageChannel();
  worker.postMessage("is every file kept?", [channel.port2]);
  return new Promise((resolve) => {
    channel.port1.onmessage = (event) => resolve(event.data);
  });
}

class OfflineCopy {
  /** @param {HTMLElement} status */
  constructor(status) {
    this.status = status;
    this.retry = /** @type {HTMLElement} */ (ours("retry"));
    this.notice = /** @type {HTMLElement} */ (ours("updated"));
    this.retry.addEventListener("click", () => this.keep());
    this.notice.querySelector("button")?.addEventListener("click", () => location.reload());
    // The browser looks for a new build too, and may have it in place before `keep` sees it come.
    if (navigator.serviceWorker.controller) {
      navigator.serviceWorker.addEventListener("controllerchange", () => {
        this.notice.hidden = false;
      });
    }
    addEventListener("online", () => this.keep());
    // An installed book may stay open for weeks.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.keep();
    });
  }

  async keep() {
    try {
      const registration = await navigator.serviceWorker.register(this.status.dataset.worker ?? "");
      registration.onupdatefound = () => this.follow(registration);
      this.follow(registration);
      if (!registration.active) return;
      // If the host cannot be reached, the kept copy is the newest there is.
      if (navigator.onLine) await registration.update().catch(() => {});
      // A worker that is busy answering holds up its successor, which will be asked anyway.
      if (!registration.installing && !registration.waiting) this.check(registration);
    } catch {
      this.check(await navigator.serviceWorker.getRegistration());
    }
  }

  /** @param {ServiceWorkerRegistration} registration */
  follow(registration) {
    const coming = registration.installing ?? registration.waiting;
    if (!coming) return;
    const isFirst = !registration.active;
    if (isFirst) this.say("Saving the book for use offline…");
    coming.onstatechange = async () => {
      if (!["activated", "redundant"].includes(coming.state)) return;
      coming.onstatechange = null;
      if (isFirst) {
        await this.check(registration);
        toast(this.status.textContent);
      } else if (coming.state === "activated") {
        this.notice.hidden = false;
        this.check(registration);
      } else if (!registration.installing) {
        this.say("A newer version of the book could not be saved. This is the earlier one.");
        this.retry.hidden = false;
        toast(this.status.textContent);
      }
    };
  }

  /** @param {ServiceWorkerRegistration | undefined} registration */
  async check(registration) {
    const worker = registration?.active;
    const whole = worker && (await hasEveryFile(worker));
    if (worker && worker !== registration?.active) return; // Its successor will be asked.
    this.say(whole ? "Ready to use offline." : "The book could not be saved for use offline.");
    this.retry.hidden = whole;
  }

  /** @param {string} words */
  say(words) {
    this.retry.hidden = true;
    if (this.status.textContent !== words) this.status.textContent = words;
  }
}

/**
 * An installed book has no Back button, so there the PDF is saved, and not opened in its place.
 * A plain `download` link would go round the worker, and fail offline.
 * @param {MouseEvent} event
 */
async function savePdfIfInstalled(event) {
  const link = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  if (!matchMedia("(display-mode: standalone)").matches) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => null);
  if (!response?.ok) return toast("The PDF could not be fetched.");
  const copy = document.createElement("a");
  copy.href = URL.createObjectURL(await response.blob());
  copy.download = link.pathname.replace(/.*\//, "");
  copy.click();
}

export function keepOffline() {
  ours("pdf")?.addEventListener("click", savePdfIfInstalled);
  addEventListener("load", () => {
    const status = ours("offline");
    if (!status || !navigator.serviceWorker || location.protocol === "file:") return;
    new OfflineCopy(status).keep();
  });
}
