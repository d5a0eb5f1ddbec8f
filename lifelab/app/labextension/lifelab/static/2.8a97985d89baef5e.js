"use strict";(self.rspackChunklifelab=self.rspackChunklifelab||[]).push([[2],{37(e,a,o){var t=o(35),l=o.n(t),r=o(36),i=(o.n(r))()(l());i.push([e.id,`/* The lesson bar, and the buttons below cells. */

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

.lifelab-cell-buttons:not(:has(> button:not([hidden]))) {
  display: none;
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
.lifelab-lesson-row > div,
.lifelab-marks,
.lifelab-notice {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  align-items: center;
}

.lifelab-lesson-row,
.lifelab-notice {
  padding: 5px 10px;
}

.lifelab-lesson-place {
  margin-right: auto;
}

.lifelab-lesson-row > .lifelab-lesson-touch {
  display: none;
}

.lifelab-action.lifelab-step,
.lifelab-action.lifelab-mark {
  width: 40px;
  height: 40px;
  padding: 0;
  font-size: 20px;
  font-weight: 600;
}

.lifelab-action.lifelab-mark {
  border: 2px solid var(--jp-ui-font-color2);
  border-radius: 50%;
}

.lifelab-action.lifelab-mark-extra {
  border-style: dashed;
  font-weight: 400;
}

.lifelab-action.lifelab-mark-right {
  border-color: #2e7d32;
  background: #2e7d32 padding-box;
  color: white;
}

.lifelab-action.lifelab-mark-wrong {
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

.lifelab-menu .lm-Menu-item {
  height: 36px;
  line-height: 36px;
}

/* An iPad with a keyboard cover has a touch screen too. */
@media (any-pointer: coarse) {
  .lifelab-lesson-row > .lifelab-lesson-touch {
    display: flex;
  }

  .lifelab-action,
  .lifelab-action.lifelab-quiet,
  .lifelab-has-bar .lifelab-skeleton {
    min-height: 44px;
  }

  .lifelab-action.lifelab-step,
  .lifelab-action.lifelab-mark {
    width: 44px;
  }
}
`,""]),o.d(a,{},{A:i})},34(e,a,o){var t=o(35),l=o.n(t),r=o(36),i=o.n(r),n=o(37),p=o(38),s=o(39),d=i()(l());d.i(n.A),d.i(p.A),d.i(s.A),d.push([e.id,`
`,""]),o.d(a,{},{A:d})},38(e,a,o){var t=o(35),l=o.n(t),r=o(36),i=(o.n(r))()(l());i.push([e.id,`.jp-OutputArea-output.lifelab-puzzle {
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
`,""]),o.d(a,{},{A:i})},39(e,a,o){var t=o(35),l=o.n(t),r=o(36),i=(o.n(r))()(l());i.push([e.id,`/* place.ts does this in every browser, and the two would add up. */
.lifelab-notebook .jp-WindowedPanel-outer {
  overflow-anchor: none;
}

.lifelab-asleep [data-mime-type="application/vnd.jupyter.widget-view+json"] {
  display: none;
}

.jp-Cell[data-lifelab-note]::after {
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

/* The delay keeps the line from flashing at each quick run. */
.lifelab-activity {
  animation: lifelab-appear 0.2s 0.3s backwards;
}
@keyframes lifelab-appear {
  from {
    opacity: 0;
  }
}
`,""]),o.d(a,{},{A:i})},36(e){e.exports=function(e){var a=[];return a.toString=function(){return this.map(function(a){var o="",t=void 0!==a[5];return a[4]&&(o+="@supports (".concat(a[4],") {")),a[2]&&(o+="@media ".concat(a[2]," {")),t&&(o+="@layer".concat(a[5].length>0?" ".concat(a[5]):""," {")),o+=e(a),t&&(o+="}"),a[2]&&(o+="}"),a[4]&&(o+="}"),o}).join("")},a.i=function(e,o,t,l,r){"string"==typeof e&&(e=[[null,e,void 0]]);var i={};if(t)for(var n=0;n<this.length;n++){var p=this[n][0];null!=p&&(i[p]=!0)}for(var s=0;s<e.length;s++){var d=[].concat(e[s]);t&&i[d[0]]||(void 0!==r&&(void 0===d[5]||(d[1]="@layer".concat(d[5].length>0?" ".concat(d[5]):""," {").concat(d[1],"}")),d[5]=r),o&&(d[2]&&(d[1]="@media ".concat(d[2]," {").concat(d[1],"}")),d[2]=o),l&&(d[4]?(d[1]="@supports (".concat(d[4],") {").concat(d[1],"}"),d[4]=l):d[4]="".concat(l)),a.push(d))}},a}},35(e){e.exports=function(e){return e[1]}},27(e,a,o){o.r(a);var t=o(28),l=o.n(t),r=o(29),i=o.n(r),n=o(30),p=o.n(n),s=o(31),d=o.n(s),c=o(32),f=o.n(c),u=o(33),b=o.n(u),h=o(34),x={};x.styleTagTransform=b(),x.setAttributes=d(),x.insert=p().bind(null,"head"),x.domAPI=i(),x.insertStyleElement=f(),l()(h.A,x);let g=h.A&&h.A.locals?h.A.locals:void 0;o.d(a,{},{default:g})},28(e){var a=[];function o(e){for(var o=-1,t=0;t<a.length;t++)if(a[t].identifier===e){o=t;break}return o}function t(e,t){for(var l={},r=[],i=0;i<e.length;i++){var n=e[i],p=t.base?n[0]+t.base:n[0],s=l[p]||0,d="".concat(p," ").concat(s);l[p]=s+1;var c=o(d),f={css:n[1],media:n[2],sourceMap:n[3],supports:n[4],layer:n[5]};if(-1!==c)a[c].references++,a[c].updater(f);else{var u=function(e,a){var o=a.domAPI(a);return o.update(e),function(a){a?(a.css!==e.css||a.media!==e.media||a.sourceMap!==e.sourceMap||a.supports!==e.supports||a.layer!==e.layer)&&o.update(e=a):o.remove()}}(f,t);t.byIndex=i,a.splice(i,0,{identifier:d,updater:u,references:1})}r.push(d)}return r}e.exports=function(e,l){var r=t(e=e||[],l=l||{});return function(e){e=e||[];for(var i=0;i<r.length;i++){var n=o(r[i]);a[n].references--}for(var p=t(e,l),s=0;s<r.length;s++){var d=o(r[s]);0===a[d].references&&(a[d].updater(),a.splice(d,1))}r=p}}},30(e){var a={};e.exports=function(e,o){var t=function(e){if(void 0===a[e]){var o=document.querySelector(e);if(window.HTMLIFrameElement&&o instanceof window.HTMLIFrameElement)try{o=o.contentDocument.head}catch(e){o=null}a[e]=o}return a[e]}(e);if(!t)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");t.appendChild(o)}},32(e){e.exports=function(e){var a=document.createElement("style");return e.setAttributes(a,e.attributes),e.insert(a,e.options),a}},31(e,a,o){e.exports=function(e){var a=o.nc;a&&e.setAttribute("nonce",a)}},29(e){e.exports=function(e){if("u"<typeof document)return{update:function(){},remove:function(){}};var a=e.insertStyleElement(e);return{update:function(o){var t,l,r;t="",o.supports&&(t+="@supports (".concat(o.supports,") {")),o.media&&(t+="@media ".concat(o.media," {")),(l=void 0!==o.layer)&&(t+="@layer".concat(o.layer.length>0?" ".concat(o.layer):""," {")),t+=o.css,l&&(t+="}"),o.media&&(t+="}"),o.supports&&(t+="}"),(r=o.sourceMap)&&"u">typeof btoa&&(t+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(r))))," */")),e.styleTagTransform(t,a,e.options)},remove:function(){var e;null===(e=a).parentNode||e.parentNode.removeChild(e)}}}},33(e){e.exports=function(e,a){if(a.styleSheet)a.styleSheet.cssText=e;else{for(;a.firstChild;)a.removeChild(a.firstChild);a.appendChild(document.createTextNode(e))}}}}]);