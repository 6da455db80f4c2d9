// Charts, the theme, the place in the contents, and printing.

const WIDEST_CHART = 680;

// A chart is drawn once it has a width, which one in a closed fold has not, and when that changes.
function keepDrawn(holder) {
  const spec = JSON.parse(holder.firstElementChild.textContent);
  const canvas = holder.appendChild(element("div", {}));
  let drawnWidth = 0;
  let drawing = Promise.resolve();
  new ResizeObserver(() => {
    const width = Math.min(holder.clientWidth, WIDEST_CHART);
    if (!width || width === drawnWidth) return;
    drawnWidth = width;
    drawing = drawing.then(async (previous) => {
      previous?.finalize();
      const drawn = await vegaEmbed(canvas, { ...structuredClone(spec), width }, {
        mode: "vega-lite", renderer: "svg", actions: false,
      });
      holder.dataset.drawn = width;
      return drawn;
    });
  }).observe(holder);
}
document.querySelectorAll(".chart").forEach(keepDrawn);

byId("theme").hidden = false;
byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});

const inView = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      document.querySelector(`nav a[href="#${target.id}"]`).ariaCurrent = isIntersecting || null;
    }
  },
  { rootMargin: "-30% 0px -69% 0px" },
);
document.querySelectorAll("main > section").forEach((section) => inView.observe(section));

// A table that scrolls sideways must be within reach of the keyboard.
const overflowing = new ResizeObserver((entries) => {
  for (const { target } of entries) target.tabIndex = target.scrollWidth > target.clientWidth ? 0 : -1;
});
document.querySelectorAll(".scroll").forEach((holder) => overflowing.observe(holder));

// On paper nothing can be unfolded, and the commands are part of the record.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".recipe:not([open])");
  closed.forEach((fold) => (fold.open = true));
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});
