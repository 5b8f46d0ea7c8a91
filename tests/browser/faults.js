// Each function lists what is wrong with the page as it is laid out now.
window.faults = (() => {
  const box = (element) => element.getBoundingClientRect();
  const shown = (selector, root = document) => [...root.querySelectorAll(selector)].filter((one) => box(one).width > 0);
  const words = (element) => `${element.closest("[id]")?.id}: ${element.textContent.slice(0, 50)}`;
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;

  // A text's box includes its font's leading, and in Firefox its outline and a margin; the ink is about one em high.
  function ink(text) {
    const toScreen = text.getScreenCTM();
    const placed = ({ x, y }) => new DOMPoint(x, y).matrixTransform(toScreen);
    const start = placed(text.getStartPositionOfChar(0));
    const end = placed(text.getEndPositionOfChar(text.getNumberOfChars() - 1));
    const size = parseFloat(getComputedStyle(text).fontSize) * toScreen.a;
    return { left: start.x, right: end.x, top: start.y - 0.85 * size, bottom: start.y + 0.15 * size, size };
  }

  function chartLabels(smallest) {
    const found = [];
    for (const chart of shown("svg")) {
      const frame = box(chart);
      const labels = shown("text", chart).map((text) => ({ text, ...ink(text) }));
      labels.forEach((a, index) => {
        if (sticksOut(a, frame) || a.top < frame.top - 1 || a.bottom > frame.bottom + 1) found.push(`clipped ${words(a.text)}`);
        if (a.size < smallest) found.push(`${a.size}px ${words(a.text)}`);
        for (const b of labels.slice(index + 1)) {
          if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
            found.push(`${words(a.text)} overlaps ${b.text.textContent}`);
          }
        }
      });
    }
    return found;
  }

  // On a screen a table may scroll inside its box; on paper nothing can.
  function overflow(tablesScroll) {
    const page = { left: 0, right: document.documentElement.clientWidth };
    const outside = shown("body *:not(svg *)").filter((one) => sticksOut(box(one), page));
    const spilling = shown("td, th, dd").filter((cell) => cell.scrollWidth > cell.clientWidth + 1);
    const lines = (element) => new Set([...element.getClientRects()].map(({ bottom }) => bottom)).size;
    const broken = shown(".value data").filter((figure) => lines(figure) > 1);
    const found = [...outside.filter((one) => !(tablesScroll && one.closest("table"))), ...spilling, ...broken].map(words);
    return document.documentElement.scrollWidth > page.right ? ["the page scrolls sideways", ...found] : found;
  }

  // The tables in which the first of `answers` that is a heading does not show whole until they are scrolled.
  function hiddenAnswers(answers) {
    const hides = (region) => {
      const headings = [...region.querySelectorAll("th")];
      const named = (answer) => headings.find((heading) => new RegExp(`^(${answer})$`).test(heading.textContent));
      const heading = answers.map(named).find(Boolean);
      return heading && sticksOut(box(heading), box(region));
    };
    return shown(".scroll").filter(hides).map((region) => region.ariaLabel);
  }

  // Scrolled to its end, a table still shows its rows' names and its last column, and no name covers another.
  function scrolledTables() {
    const found = [];
    for (const region of shown(".scroll")) {
      const cells = [...region.querySelector("tbody tr").children];
      const lastName = cells.findLast((cell) => getComputedStyle(cell).position === "sticky") ?? cells[0];
      const next = lastName.nextElementSibling;
      if (next && box(lastName).right > box(next).left + 1) found.push(`names cover a column of ${region.ariaLabel}`);
      region.scrollLeft = region.scrollWidth;
      if (sticksOut(box(cells[0]), box(region))) found.push(`names leave ${region.ariaLabel}`);
      const room = box(region).right - box(lastName).right;
      if (region.scrollLeft > 0 && room < 60) found.push(`names fill ${region.ariaLabel}`);
      region.scrollLeft = 0;
    }
    return found;
  }

  // Pointing at a curve must reach a value of that curve, or of one that runs within about three pixels of it.
  function curveTips() {
    const found = [];
    // The gaps of a dashed line count as part of it.
    for (const line of document.querySelectorAll(".line")) line.style.strokeDasharray = "none";
    for (const chart of shown("svg:has(.curve-tips)")) {
      chart.scrollIntoView({ block: "center" });
      const pens = [...chart.querySelectorAll(".curve-tips")].map((tips) => tips.classList[1]);
      // Legends draw their samples in the same classes, but short.
      const curves = shown(".line:not(.guide)", chart).filter((line) => pens.includes(line.classList[1]) && line.getTotalLength() > 100);
      for (const curve of curves) {
        for (let step = 0.5; step < 25; step++) {
          const point = curve.getPointAtLength((curve.getTotalLength() * step) / 25);
          const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(curve.getScreenCTM());
          const pen = document.elementFromPoint(x, y)?.closest(".curve-tips, .tips");
          const isOwn = pen?.classList[1] === curve.classList[1] || pen?.matches(".tips");
          const near = (other) => [-2, 0, 2].some((dx) => [-2, 0, 2].some((dy) => other.isPointInStroke({ x: point.x + dx, y: point.y + dy })));
          if (!isOwn && !(pen && curves.some((other) => other !== curve && near(other)))) found.push(`${words(chart)} at ${point.x}, ${point.y}`);
        }
      }
    }
    return found;
  }

  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);

  function luminance(colour) {
    const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = channels(colour).map((part) => linear(part / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  function backdrop(element) {
    const { backgroundColor } = getComputedStyle(element);
    return channels(backgroundColor)[3] === 0 ? backdrop(element.parentElement) : backgroundColor;
  }

  // WCAG 2, level AA: 4.5 for text and 3 for lines.
  function contrast() {
    const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const isFaint = (element, property, least) => {
      const [a, b] = [getComputedStyle(element)[property], backdrop(element)].map((one) => luminance(one) + 0.05);
      return Math.max(a, b) / Math.min(a, b) < least;
    };
    const texts = shown("body *").filter(hasText).filter((one) => isFaint(one, one.matches("text") ? "fill" : "color", 4.5));
    return [...texts, ...shown(".line").filter((line) => isFaint(line, "stroke", 3))].map(words);
  }

  function links() {
    const ids = [...document.querySelectorAll("[id]")].map((element) => element.id);
    const targets = [...document.querySelectorAll("a[href^='#']")].map((link) => link.hash.slice(1));
    return [...ids.filter((id, index) => ids.indexOf(id) !== index), ...targets.filter((id) => !ids.includes(id))];
  }

  return { chartLabels, overflow, hiddenAnswers, scrolledTables, curveTips, contrast, links };
})();
