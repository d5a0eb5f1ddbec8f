// For the teacher's page, as a listener to its kernels' workers: a kernel cannot make a frame.
function openFrame({ data, ports }) {
  if (!data?.lifelabFrame) return;
  const [forFrame, whenDone] = ports;
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  Object.assign(frame, { hidden: true, srcdoc: data.lifelabFrame });
  frame.onload = () => frame.contentWindow.postMessage(null, "*", [forFrame]);
  whenDone.onmessage = () => frame.remove();
  document.body.append(frame);
}
