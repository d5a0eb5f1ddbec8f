"use strict";(self.rspackChunklifelab=self.rspackChunklifelab||[]).push([[266],{857(e,t,a){var r=a(601),o=a.n(r),n=a(314),i=(a.n(n))()(o());i.push([e.id,"",""]),a.d(t,{},{A:i})},646(e,t,a){var r=a(601),o=a.n(r),n=a(314),i=a.n(n),l=a(857),s=a(820),p=a(815),c=i()(o());c.i(l.A),c.i(s.A),c.i(p.A),c.push([e.id,`
`,""]),a.d(t,{},{A:c})},820(e,t,a){var r=a(601),o=a.n(r),n=a(314),i=(a.n(n))()(o());i.push([e.id,`.jp-OutputArea-output.lifelab-puzzle {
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
`,""]),a.d(t,{},{A:i})},815(e,t,a){var r=a(601),o=a.n(r),n=a(314),i=(a.n(n))()(o());i.push([e.id,`/* place.ts does this in every browser, and the two would add up. */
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
`,""]),a.d(t,{},{A:i})},314(e){e.exports=function(e){var t=[];return t.toString=function(){return this.map(function(t){var a="",r=void 0!==t[5];return t[4]&&(a+="@supports (".concat(t[4],") {")),t[2]&&(a+="@media ".concat(t[2]," {")),r&&(a+="@layer".concat(t[5].length>0?" ".concat(t[5]):""," {")),a+=e(t),r&&(a+="}"),t[2]&&(a+="}"),t[4]&&(a+="}"),a}).join("")},t.i=function(e,a,r,o,n){"string"==typeof e&&(e=[[null,e,void 0]]);var i={};if(r)for(var l=0;l<this.length;l++){var s=this[l][0];null!=s&&(i[s]=!0)}for(var p=0;p<e.length;p++){var c=[].concat(e[p]);r&&i[c[0]]||(void 0!==n&&(void 0===c[5]||(c[1]="@layer".concat(c[5].length>0?" ".concat(c[5]):""," {").concat(c[1],"}")),c[5]=n),a&&(c[2]&&(c[1]="@media ".concat(c[2]," {").concat(c[1],"}")),c[2]=a),o&&(c[4]?(c[1]="@supports (".concat(c[4],") {").concat(c[1],"}"),c[4]=o):c[4]="".concat(o)),t.push(c))}},t}},601(e){e.exports=function(e){return e[1]}},665(e,t,a){a.r(t);var r=a(72),o=a.n(r),n=a(825),i=a.n(n),l=a(659),s=a.n(l),p=a(56),c=a.n(p),u=a(540),d=a.n(u),f=a(113),b=a.n(f),v=a(646),h={};h.styleTagTransform=b(),h.setAttributes=c(),h.insert=s().bind(null,"head"),h.domAPI=i(),h.insertStyleElement=d(),o()(v.A,h);let g=v.A&&v.A.locals?v.A.locals:void 0;a.d(t,{},{default:g})},72(e){var t=[];function a(e){for(var a=-1,r=0;r<t.length;r++)if(t[r].identifier===e){a=r;break}return a}function r(e,r){for(var o={},n=[],i=0;i<e.length;i++){var l=e[i],s=r.base?l[0]+r.base:l[0],p=o[s]||0,c="".concat(s," ").concat(p);o[s]=p+1;var u=a(c),d={css:l[1],media:l[2],sourceMap:l[3],supports:l[4],layer:l[5]};if(-1!==u)t[u].references++,t[u].updater(d);else{var f=function(e,t){var a=t.domAPI(t);return a.update(e),function(t){t?(t.css!==e.css||t.media!==e.media||t.sourceMap!==e.sourceMap||t.supports!==e.supports||t.layer!==e.layer)&&a.update(e=t):a.remove()}}(d,r);r.byIndex=i,t.splice(i,0,{identifier:c,updater:f,references:1})}n.push(c)}return n}e.exports=function(e,o){var n=r(e=e||[],o=o||{});return function(e){e=e||[];for(var i=0;i<n.length;i++){var l=a(n[i]);t[l].references--}for(var s=r(e,o),p=0;p<n.length;p++){var c=a(n[p]);0===t[c].references&&(t[c].updater(),t.splice(c,1))}n=s}}},659(e){var t={};e.exports=function(e,a){var r=function(e){if(void 0===t[e]){var a=document.querySelector(e);if(window.HTMLIFrameElement&&a instanceof window.HTMLIFrameElement)try{a=a.contentDocument.head}catch(e){a=null}t[e]=a}return t[e]}(e);if(!r)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");r.appendChild(a)}},540(e){e.exports=function(e){var t=document.createElement("style");return e.setAttributes(t,e.attributes),e.insert(t,e.options),t}},56(e,t,a){e.exports=function(e){var t=a.nc;t&&e.setAttribute("nonce",t)}},825(e){e.exports=function(e){if("u"<typeof document)return{update:function(){},remove:function(){}};var t=e.insertStyleElement(e);return{update:function(a){var r,o,n;r="",a.supports&&(r+="@supports (".concat(a.supports,") {")),a.media&&(r+="@media ".concat(a.media," {")),(o=void 0!==a.layer)&&(r+="@layer".concat(a.layer.length>0?" ".concat(a.layer):""," {")),r+=a.css,o&&(r+="}"),a.media&&(r+="}"),a.supports&&(r+="}"),(n=a.sourceMap)&&"u">typeof btoa&&(r+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(n))))," */")),e.styleTagTransform(r,t,e.options)},remove:function(){var e;null===(e=t).parentNode||e.parentNode.removeChild(e)}}}},113(e){e.exports=function(e,t){if(t.styleSheet)t.styleSheet.cssText=e;else{for(;t.firstChild;)t.removeChild(t.firstChild);t.appendChild(document.createTextNode(e))}}}}]);