// Draws the ties of the night that the slider stands at. `nights` has every figure in hundredths.
const FAINTEST = 25;
const people = [...document.querySelectorAll(".person")];
const dots = people.map((person) => person.querySelector("circle"));
const slider = document.getElementById("night");
let chosen = -1;

function colour(value) {
  return value < 0 ? "#d55e00" : "#0072b2";
}

function halfLine(from, to, liking) {
  const [x, y, farX, farY] = [from, to].flatMap((at) => [dots[at].cx.baseVal.value, dots[at].cy.baseVal.value]);
  const strength = Math.abs(liking) / 100;
  return `<path d="M${x} ${y}L${(x + farX) / 2} ${(y + farY) / 2}" stroke="${colour(liking)}"
    stroke-width="${strength * 3.5}" stroke-opacity="${chosen < 0 ? strength : 1}"/>`;
}

function draw() {
  const { day, moods, likings } = nights[slider.value];
  document.getElementById("date").textContent = day === 0 ? "At the start" : `The night of day ${day}`;
  moods.forEach((mood, at) => {
    dots[at].setAttribute("fill", colour(mood));
    dots[at].setAttribute("fill-opacity", Math.min(1, Math.abs(mood) / 40));
  });
  const isShown = (from, to, liking) =>
    chosen < 0 ? Math.abs(liking) >= FAINTEST : from === chosen || to === chosen;
  const ties = likings.flatMap((row, from) =>
    row.map((liking, to) => (isShown(from, to, liking) ? halfLine(from, to, liking) : "")),
  );
  document.getElementById("ties").innerHTML = ties.join("");
}

function choose(position) {
  chosen = position;
  draw();
}

people.forEach((person, position) => {
  for (const type of ["pointerenter", "focus"]) person.addEventListener(type, () => choose(position));
  for (const type of ["pointerleave", "blur"]) person.addEventListener(type, () => choose(-1));
});
slider.addEventListener("input", draw);
draw();
