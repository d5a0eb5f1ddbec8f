// A browser does not tell processor time. Spinning shows how much of a processor a thread gets.
function processorShare() {
  const SPIN_MILLISECONDS = 20;
  const LONGEST_STEP = 1.5; // some browsers' clocks move by a whole millisecond
  const start = performance.now();
  let [last, running] = [start, 0];
  while (last - start < SPIN_MILLISECONDS) {
    const now = performance.now();
    if (now - last < LONGEST_STEP) running += now - last;
    last = now;
  }
  return running / (last - start);
}
