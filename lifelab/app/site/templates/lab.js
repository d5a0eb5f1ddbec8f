// Runs in lab/index.html before JupyterLite does.
(() => {
  const data = JSON.parse(document.getElementById("lifelab-data").textContent);

  // The folder in a link (?path=ru/…) decides. JupyterLite drops it from the address, so keep it.
  const linked = new URLSearchParams(location.search).get("path")?.split("/")[0];
  const choose = (...names) =>
    [...names, data.defaultLanguage].find((name) => Object.hasOwn(data.languages, name));
  let language;
  try {
    language = choose(linked, localStorage.getItem("lifelab-language"));
    localStorage.setItem("lifelab-language", language);
  } catch {
    offerOwnTab(data.languages[choose(linked, navigator.language.slice(0, 2))]);
    return;
  }
  const { locale, loading } = data.languages[language];

  // JupyterLite writes its merged configuration into this element, and then loads the app.
  const element = document.getElementById("jupyter-config-data");
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    const config = JSON.parse(element.textContent);
    config.settingsOverrides[data.translationPlugin] = { locale };
    config.workspace = language; // only the tabs of this language reopen
    config.litePluginSettings[data.kernelPlugin].loadPyodideOptions.env.LIFELAB_LANGUAGE = language;
    element.textContent = JSON.stringify(config);
  }).observe(element, { childList: true });

  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".jupyterlite-loading-indicator-text").textContent = loading;
  });

  // A browser may cache the list of files for days, and would hide a new worksheet.
  const changing = /\/api\/contents\/|\/files\/|jupyter-lite\.json/;
  const fetchAnything = window.fetch;
  window.fetch = (resource, options) =>
    fetchAnything(
      resource,
      changing.test(resource) ? { ...options, cache: "no-cache" } : options,
    );

  // Without storage JupyterLite would show its spinner for ever.
  function offerOwnTab({ blocked, ownTab }) {
    const cover = document.createElement("div");
    const [text, link] = [document.createElement("p"), document.createElement("a")];
    Object.assign(text, { textContent: blocked, role: "alert" });
    Object.assign(link, { textContent: ownTab, href: location.href, target: "_blank" });
    cover.style = `position: fixed; inset: 0; z-index: 100000; padding: 2em; overflow: auto;
      background: white; color: black; font: 18px/1.5 sans-serif`;
    link.style = "display: inline-block; padding: .6em 1em; background: #1565c0; color: white";
    cover.append(text, link);
    addEventListener("DOMContentLoaded", () => document.body.append(cover));
  }
})();
