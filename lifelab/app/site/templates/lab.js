// Runs in lab/index.html before JupyterLite does.
(() => {
  const data = JSON.parse(document.getElementById("lifelab-data").textContent);

  // The folder in a link (?path=ru/…) decides. JupyterLite drops it from the address, so keep it.
  const linked = new URLSearchParams(location.search).get("path")?.split("/")[0];
  const language = [linked, localStorage.getItem("lifelab-language"), data.defaultLanguage].find(
    (name) => Object.hasOwn(data.languages, name),
  );
  localStorage.setItem("lifelab-language", language);
  const { locale, loading } = data.languages[language];

  // JupyterLite writes its merged configuration into this element, and then loads the app.
  const element = document.getElementById("jupyter-config-data");
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    const config = JSON.parse(element.textContent);
    config.settingsOverrides[data.translationPlugin] = { locale };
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
})();
