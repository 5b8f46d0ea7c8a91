// Each function lists what is wrong with the page as it is laid out now.
window.faults = (() => {
  const box = (element) => element.getBoundingClientRect();
  const shown = (selector, root = document) => [...root.querySelectorAll(selector)].filter((one) => box(one).width > 0);
  const words = (element) => `${element.closest("[id]")?.id}: ${element.textContent.slice(0, 50)}`;
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;

  // A text's box includes its font's leading, which is tall in Japanese fonts; the ink is about one em high.
  function ink(text) {
    const { left, right, top, bottom } = box(text);
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    const middle = (top + bottom) / 2;
    return { left, right, top: middle - size / 2, bottom: middle + size / 2, size };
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

  return { chartLabels, overflow, contrast, links };
})();
