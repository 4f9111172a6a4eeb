// Each width, and button, at which the mark after the button falls to the next line.
() => {
  const lone = [];
  for (let width = 200; width < 330; width += 1) {
    document.querySelector(".book").style.width = `${width}px`;
    const texts = document.createTreeWalker(document.querySelector(".book"), NodeFilter.SHOW_TEXT);
    let button = null;
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (text.data === "\u2060") continue;
      if (button && /^[.,;:]/.test(text.data)) {
        const mark = new Range();
        mark.setStart(text, text.data.search(/[.,;:]/));
        mark.setEnd(text, mark.startOffset + 1);
        const left = mark.getBoundingClientRect().left;
        if (left < button.getBoundingClientRect().left) lone.push([width, button.textContent]);
      }
      button = text.parentElement.closest("button");
    }
  }
  return lone;
}
