// Bundles the scripts that the site's pages run before JupyterLab, from what tsc has written.
const { resolve } = require("node:path");
const { rspack } = require("@rspack/core");

const options = {
  mode: "production",
  context: __dirname,
  entry: { landing: "./lib/site/landing_page.js", lab: "./lib/site/lab_page.js" },
  output: { path: resolve(__dirname, "../lifelab/app/labextension/site") },
  ...require("./rspack.config.js"),
};
rspack(options, (error, stats) => {
  if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
});
