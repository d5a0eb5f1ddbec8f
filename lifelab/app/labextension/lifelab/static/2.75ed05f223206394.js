"use strict";(self.rspackChunklifelab=self.rspackChunklifelab||[]).push([[2],{37(e,a,t){var l=t(35),o=t.n(l),i=t(36),r=(t.n(i))()(o());r.push([e.id,`/* The lesson bar, and the buttons below cells. */

.lifelab-action,
.lifelab-has-bar .lifelab-skeleton {
  box-sizing: border-box;
  min-height: 30px;
  padding: 0 12px;
  border: 1px solid var(--jp-border-color1);
  border-radius: 6px;
  background: var(--jp-layout-color1);
  color: var(--jp-ui-font-color1);
  font: 14px var(--jp-ui-font-family);
  cursor: pointer;
  touch-action: manipulation;
}

.lifelab-action:hover {
  filter: brightness(0.94);
}

.lifelab-action:focus-visible {
  outline: 2px solid var(--jp-brand-color1);
  outline-offset: 1px;
}

.lifelab-action.lifelab-main,
.lifelab-has-bar .lifelab-skeleton {
  border-color: transparent;
  background: #1565c0;
  color: white;
}

/* The kernel sends it hidden, since it does nothing without the extension. */
.lifelab-has-bar .lifelab-skeleton[hidden] {
  display: inline-block;
}

.lifelab-action[aria-pressed="true"] {
  background: #2e7d32;
}

.lifelab-action[aria-pressed="true"]::before {
  content: "✓ " / "";
}

.lifelab-action[aria-haspopup]::after {
  content: " ▾" / "";
}

.lifelab-action.lifelab-quiet {
  order: 2;
  min-height: 24px;
  margin-left: auto;
  color: var(--jp-ui-font-color2);
  font-size: 12px;
}

.lifelab-cell-buttons {
  display: flex;
  flex-wrap: wrap;
  gap: 6px 8px;
  align-items: center;
  padding: 4px 0 4px calc(var(--jp-cell-collapser-width) + var(--jp-cell-prompt-width));
}

.lifelab-cell-buttons:not(:has(button:not([hidden]))),
.lifelab-tried:empty {
  display: none;
}

.lifelab-tried,
.lifelab-tried > div {
  display: flex;
  flex-wrap: wrap;
  gap: 6px 10px;
  align-items: center;
  font: 14px var(--jp-ui-font-family);
}

.lifelab-tried {
  flex-basis: 100%;
  column-gap: 24px;
}

.lifelab-tried code {
  padding: 3px 8px;
  background: #00b00033;
  font: 14px var(--jp-code-font-family);
}

.lifelab-button-note {
  order: 1;
  color: var(--jp-ui-font-color1);
  font: 14px var(--jp-ui-font-family);
}

.jp-RenderedHTMLCommon pre.lifelab-diff {
  margin: 0;
  white-space: pre-wrap;
}

.lifelab-diff > span {
  display: inline-block;
  box-sizing: border-box;
  width: 100%;
  padding: 1px 8px;
}

.lifelab-has-bar .jp-RenderedMarkdown details {
  margin: 0 0 1em;
  padding: 0.4em 0.8em;
  border-left: 3px solid var(--jp-brand-color2);
  background: #8882;
}

.lifelab-has-bar .jp-RenderedMarkdown summary {
  font-weight: 600;
  cursor: pointer;
}

.lifelab-has-bar .jp-RenderedMarkdown details[open] > summary {
  margin-bottom: 0.4em;
}

.lifelab-lesson-bar {
  border-bottom: 1px solid var(--jp-border-color2);
  background: var(--jp-layout-color1);
}

.lifelab-lesson-row,
.lifelab-lesson-place,
.lifelab-ticks,
.lifelab-notice {
  display: flex;
  gap: 6px;
  align-items: center;
}

.lifelab-lesson-row,
.lifelab-notice {
  flex-wrap: wrap;
  padding: 5px 10px;
}

.lifelab-lesson-row .lifelab-action {
  flex: none;
  min-height: 33px;
  white-space: nowrap;
}

.lifelab-lesson-place {
  margin-right: 10px;
}

.lifelab-action.lifelab-title {
  max-width: 22vw;
  overflow: hidden;
  font-weight: 600;
  text-overflow: ellipsis;
}

.lifelab-title::before {
  content: "☰  " / "";
  white-space: pre;
}

.lifelab-ticks {
  flex: 1 1 0;
  flex-wrap: wrap;
  justify-content: center;
  gap: 3px;
  min-width: 200px;
}

.lifelab-action.lifelab-step,
.lifelab-action.lifelab-tick {
  width: 33px;
  padding: 0;
  font-size: 17px;
  font-weight: 600;
}

.lifelab-action.lifelab-tick {
  border: 2px solid var(--jp-ui-font-color2);
  border-radius: 50%;
}

.lifelab-action.lifelab-tick-extra {
  border-style: dashed;
  font-weight: 400;
}

.lifelab-action.lifelab-tick-right {
  border-color: #2e7d32;
  background: #2e7d32 padding-box;
  color: white;
}

.lifelab-action.lifelab-tick-wrong {
  border-color: #e65100;
  background: #ffb74d padding-box;
  color: black;
}

.lifelab-notice {
  background: var(--jp-warn-color3);
  color: black;
  font: 14px/1.4 var(--jp-ui-font-family);
}

.lifelab-notice > span {
  flex: 1 1 20em;
}

.lifelab-run::before {
  content: "▶\\FE0E  " / "";
}

.lifelab-stop::before {
  content: "■ " / "";
}

.lifelab-menu .lm-Menu-item[data-type="command"] {
  height: 32px;
  line-height: 32px;
}

/* An iPad with a keyboard cover has a touch screen too. */
@media (any-pointer: coarse) {
  .lifelab-action,
  .lifelab-lesson-row .lifelab-action,
  .lifelab-action.lifelab-quiet,
  .lifelab-has-bar .lifelab-skeleton {
    min-height: 44px;
  }

  .lifelab-action.lifelab-step,
  .lifelab-action.lifelab-tick {
    width: 44px;
  }
}

/* What was loaded is told line by line. */
span.jp-Dialog-body {
  white-space: pre-line;
}
`,""]),t.d(a,{},{A:r})},34(e,a,t){var l=t(35),o=t.n(l),i=t(36),r=t.n(i),n=t(37),p=t(38),s=t(39),d=t(40),f=t(41),c=r()(o());c.i(n.A),c.i(p.A),c.i(s.A),c.i(d.A),c.i(f.A),c.push([e.id,`
`,""]),t.d(a,{},{A:c})},38(e,a,t){var l=t(35),o=t.n(l),i=t(36),r=(t.n(i))()(o());r.push([e.id,`.jp-OutputArea-output.lifelab-puzzle {
  display: flex;
  flex-direction: column;
  gap: 6px 20px;
  padding: 4px 2px;
  color: var(--jp-ui-font-color1);
  font: 14px/1.45 var(--jp-ui-font-family);
}

.jp-OutputArea-output.lifelab-beside {
  flex-flow: row wrap;
}
.lifelab-beside > :last-child {
  flex: 1 1 240px;
}

.lifelab-puzzle-grid {
  --cell: clamp(12px, min(360px / var(--rows), 620px / var(--cols)), 36px);
  display: grid;
  grid-template-columns: repeat(var(--cols), var(--cell));
  grid-auto-rows: var(--cell);
  align-self: flex-start;
  touch-action: none;
}

.lifelab-puzzle-grid button {
  padding: 0;
  border: 1px solid #4a4a4a;
  border-radius: 0;
  background-color: #000;
  color: #fff;
  font: bold 18px/1 var(--jp-ui-font-family);
  cursor: pointer;
}

.lifelab-puzzle-grid button[aria-pressed="true"] {
  background-color: #f00;
}
.lifelab-puzzle-grid .lifelab-dot {
  background-image: radial-gradient(#ccc 16%, transparent 19%);
}
.lifelab-puzzle-grid button:hover {
  border-color: #ddd;
}
.lifelab-puzzle-grid button:focus-visible {
  outline: 3px solid #ffd21f;
  outline-offset: -3px;
}

.lifelab-choices label {
  display: flex;
  align-items: baseline;
  gap: 8px;
  padding: 3px 0;
  cursor: pointer;
}
.lifelab-choices p,
.lifelab-choices pre {
  margin: 0;
}
.lifelab-number input {
  width: 8em;
  margin-left: 8px;
}

.lifelab-puzzle-buttons {
  display: flex;
  gap: 8px;
  margin: 6px 0;
}

.lifelab-puzzle-buttons button,
.lifelab-number input {
  padding: 5px 14px;
  border: 1px solid var(--jp-border-color1);
  border-radius: 4px;
  background: var(--jp-layout-color1);
  color: inherit;
  font: inherit;
}

.lifelab-puzzle-buttons button {
  cursor: pointer;
}
.lifelab-puzzle-buttons .lifelab-submit {
  border-color: #1565c0;
  background: #1565c0;
  color: #fff;
}

.lifelab-puzzle-status {
  color: var(--jp-ui-font-color2);
}
.lifelab-puzzle-status[data-state="open"]::before {
  content: "○ ";
}
.lifelab-puzzle-status[data-state="saving"]::before {
  content: "✎ ";
}
.lifelab-puzzle-status[data-state="saved"]::before {
  content: "● ";
}
.lifelab-puzzle-status:is([data-state="failed"], [data-state="refused"], [data-state="detached"]) {
  color: var(--jp-error-color1);
  font-weight: bold;
}

/* The verdict is about the answer that was checked, not the changed one. */
.jp-OutputArea:has(.lifelab-changed) .lifelab-result {
  opacity: 0.45;
}
`,""]),t.d(a,{},{A:r})},39(e,a,t){var l=t(35),o=t.n(l),i=t(36),r=(t.n(i))()(o());r.push([e.id,`/* place.ts does this in every browser, and the two would add up. */
.lifelab-notebook .jp-WindowedPanel-outer {
  overflow-anchor: none;
}

/* An empty one would show a message in English, and runner.ts brings it back. */
.lifelab-notebook .jp-OutputArea-output.lm-Panel:not(:has(*)),
.lifelab-asleep .jp-OutputArea-output.lm-Panel {
  display: none;
}

/* What follows a long output, such as the word that it was cut short, stays in view. */
.lifelab-notebook [data-mime-type="application/vnd.jupyter.stdout"] {
  max-height: 50vh;
}

.jp-Cell[data-lifelab-note]:not([data-lifelab-note=""])::after {
  content: attr(data-lifelab-note);
  display: block;
  margin: 4px 0 0 calc(var(--jp-cell-prompt-width) + var(--jp-cell-collapser-width));
  padding: 8px 14px;
  border-left: 6px solid var(--jp-warn-color1);
  background: rgb(230 126 34 / 12%);
  font: 14px/1.45 var(--jp-ui-font-family);
}

.lifelab-status {
  position: absolute;
  inset: auto 16px 16px;
  z-index: 10;
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 8px;
  pointer-events: none;
}
.lifelab-status > div {
  display: flex;
  align-items: center;
  gap: 14px;
  padding: 10px 18px;
  border-radius: 8px;
  background: #263238;
  color: #fff;
  box-shadow: var(--jp-elevation-z6);
  font: 15px/1.4 var(--jp-ui-font-family);
}
.lifelab-status > div:empty {
  display: none;
}
.lifelab-status button {
  flex: none;
  padding: 8px 16px;
  border: 0;
  border-radius: 4px;
  background: #ffd21f;
  color: #000;
  font: inherit;
  font-weight: bold;
  cursor: pointer;
  pointer-events: auto;
}

.lifelab-status > .lifelab-unsaved {
  background: #b71c1c;
}

/* The delay keeps the line from flashing at each quick run. */
.lifelab-activity {
  animation: lifelab-appear 0.2s 0.3s backwards;
}
@keyframes lifelab-appear {
  from {
    opacity: 0;
  }
}
`,""]),t.d(a,{},{A:r})},40(e,a,t){var l=t(35),o=t.n(l),i=t(36),r=(t.n(i))()(o());r.push([e.id,`/* The calm screen: the parts of JupyterLab that no setting hides. Lumino sizes them by these limits. */

.lifelab-calm > :is(#jp-top-panel, #jp-menu-panel),
.lifelab-calm .jp-cell-toolbar, /* its setting misses notebooks that open later */
.lifelab-calm .jp-NotebookPanel > .jp-NotebookPanel-toolbar {
  display: none;
  min-height: 0 !important;
  max-height: 0 !important;
}
`,""]),t.d(a,{},{A:r})},41(e,a,t){var l=t(35),o=t.n(l),i=t(36),r=(t.n(i))()(o());r.push([e.id,`/* Shuffled lines. The kernel sends their offer hidden, since it needs the extension. */

.lifelab-has-bar .lifelab-shuffle-offer[hidden] {
  display: block;
  margin: 12px 0 6px;
}

.lifelab-shuffle {
  max-width: 860px;
  margin: 4px 0 4px calc(var(--jp-cell-collapser-width) + var(--jp-cell-prompt-width));
  padding: 8px 12px;
  border: 1px solid var(--jp-border-color1);
  border-radius: 6px;
  color: var(--jp-ui-font-color1);
  font: 14px var(--jp-ui-font-family);
}

.lifelab-shuffle > summary {
  font-weight: bold;
  cursor: pointer;
}

.lifelab-shuffle > p {
  margin: 6px 0;
}

.lifelab-shuffle > button {
  min-width: 44px;
  margin: 8px 8px 0 0;
}

.lifelab-shuffle > code,
.lifelab-tiles {
  font: 14px / 28px var(--jp-code-font-family);
}

/* A faint line for each level of indentation. */
.lifelab-tiles {
  overflow-x: auto;
  padding: 2px 0;
  background: repeating-linear-gradient(90deg, transparent 0 31px, var(--jp-border-color2) 0 32px)
    local 0 0 / 193px no-repeat;
  user-select: none;
  -webkit-user-select: none;
}

.lifelab-tiles > div {
  width: max-content;
  margin: 3px 0;
  padding: 0 10px;
  border: 1px solid var(--jp-border-color0);
  border-radius: 4px;
  background: var(--jp-layout-color2);
  white-space: pre;
  cursor: grab;
  touch-action: none;
}

.lifelab-tiles > [aria-current="true"] {
  border-color: transparent;
  background: #1565c0;
  color: white;
}

@media (pointer: coarse) {
  .lifelab-tiles > div {
    line-height: 40px;
  }
}
`,""]),t.d(a,{},{A:r})},36(e){e.exports=function(e){var a=[];return a.toString=function(){return this.map(function(a){var t="",l=void 0!==a[5];return a[4]&&(t+="@supports (".concat(a[4],") {")),a[2]&&(t+="@media ".concat(a[2]," {")),l&&(t+="@layer".concat(a[5].length>0?" ".concat(a[5]):""," {")),t+=e(a),l&&(t+="}"),a[2]&&(t+="}"),a[4]&&(t+="}"),t}).join("")},a.i=function(e,t,l,o,i){"string"==typeof e&&(e=[[null,e,void 0]]);var r={};if(l)for(var n=0;n<this.length;n++){var p=this[n][0];null!=p&&(r[p]=!0)}for(var s=0;s<e.length;s++){var d=[].concat(e[s]);l&&r[d[0]]||(void 0!==i&&(void 0===d[5]||(d[1]="@layer".concat(d[5].length>0?" ".concat(d[5]):""," {").concat(d[1],"}")),d[5]=i),t&&(d[2]&&(d[1]="@media ".concat(d[2]," {").concat(d[1],"}")),d[2]=t),o&&(d[4]?(d[1]="@supports (".concat(d[4],") {").concat(d[1],"}"),d[4]=o):d[4]="".concat(o)),a.push(d))}},a}},35(e){e.exports=function(e){return e[1]}},27(e,a,t){t.r(a);var l=t(28),o=t.n(l),i=t(29),r=t.n(i),n=t(30),p=t.n(n),s=t(31),d=t.n(s),f=t(32),c=t.n(f),b=t(33),u=t.n(b),h=t(34),x={};x.styleTagTransform=u(),x.setAttributes=d(),x.insert=p().bind(null,"head"),x.domAPI=r(),x.insertStyleElement=c(),o()(h.A,x);let m=h.A&&h.A.locals?h.A.locals:void 0;t.d(a,{},{default:m})},28(e){var a=[];function t(e){for(var t=-1,l=0;l<a.length;l++)if(a[l].identifier===e){t=l;break}return t}function l(e,l){for(var o={},i=[],r=0;r<e.length;r++){var n=e[r],p=l.base?n[0]+l.base:n[0],s=o[p]||0,d="".concat(p," ").concat(s);o[p]=s+1;var f=t(d),c={css:n[1],media:n[2],sourceMap:n[3],supports:n[4],layer:n[5]};if(-1!==f)a[f].references++,a[f].updater(c);else{var b=function(e,a){var t=a.domAPI(a);return t.update(e),function(a){a?(a.css!==e.css||a.media!==e.media||a.sourceMap!==e.sourceMap||a.supports!==e.supports||a.layer!==e.layer)&&t.update(e=a):t.remove()}}(c,l);l.byIndex=r,a.splice(r,0,{identifier:d,updater:b,references:1})}i.push(d)}return i}e.exports=function(e,o){var i=l(e=e||[],o=o||{});return function(e){e=e||[];for(var r=0;r<i.length;r++){var n=t(i[r]);a[n].references--}for(var p=l(e,o),s=0;s<i.length;s++){var d=t(i[s]);0===a[d].references&&(a[d].updater(),a.splice(d,1))}i=p}}},30(e){var a={};e.exports=function(e,t){var l=function(e){if(void 0===a[e]){var t=document.querySelector(e);if(window.HTMLIFrameElement&&t instanceof window.HTMLIFrameElement)try{t=t.contentDocument.head}catch(e){t=null}a[e]=t}return a[e]}(e);if(!l)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");l.appendChild(t)}},32(e){e.exports=function(e){var a=document.createElement("style");return e.setAttributes(a,e.attributes),e.insert(a,e.options),a}},31(e,a,t){e.exports=function(e){var a=t.nc;a&&e.setAttribute("nonce",a)}},29(e){e.exports=function(e){if("u"<typeof document)return{update:function(){},remove:function(){}};var a=e.insertStyleElement(e);return{update:function(t){var l,o,i;l="",t.supports&&(l+="@supports (".concat(t.supports,") {")),t.media&&(l+="@media ".concat(t.media," {")),(o=void 0!==t.layer)&&(l+="@layer".concat(t.layer.length>0?" ".concat(t.layer):""," {")),l+=t.css,o&&(l+="}"),t.media&&(l+="}"),t.supports&&(l+="}"),(i=t.sourceMap)&&"u">typeof btoa&&(l+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(i))))," */")),e.styleTagTransform(l,a,e.options)},remove:function(){var e;null===(e=a).parentNode||e.parentNode.removeChild(e)}}}},33(e){e.exports=function(e,a){if(a.styleSheet)a.styleSheet.cssText=e;else{for(;a.firstChild;)a.removeChild(a.firstChild);a.appendChild(document.createTextNode(e))}}}}]);