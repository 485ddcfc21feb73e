// Numbered sentences to click. Each is a real tick box, so the keyboard and screen readers work.
export default {
  render({ model, el }) {
    const add = (parent, tag, style) => {
      const child = parent.appendChild(document.createElement(tag));
      child.style.cssText = style;
      return child;
    };
    el.style.cssText = "max-width: 680px; line-height: 1.45; color: var(--jp-content-font-color1)";
    const rows = model.get("sentences").map((sentence, place) => {
      const row = add(el, "div", "margin: 2px 0; border-radius: 4px");
      const label = add(row, "label", "display: flex; gap: 8px; padding: 4px; cursor: pointer");
      const box = add(label, "input", "flex: none; align-self: start");
      box.type = "checkbox";
      add(label, "span", "").textContent = `${place + 1}. ${sentence}`;
      const note = add(row, "div", "margin-left: 32px; padding: 0 8px; border-left: 3px solid");
      note.setAttribute("role", "note");
      box.onchange = () => {
        model.set("picked", rows.flatMap((each, at) => (each.box.checked ? [at + 1] : [])));
        model.save_changes();
      };
      return { row, box, note };
    });
    const paint = () =>
      rows.forEach(({ row, box, note }, place) => {
        box.checked = model.get("picked").includes(place + 1);
        row.style.background = box.checked ? "rgba(230, 159, 0, 0.2)" : "";
        note.textContent = model.get("notes")[place] ?? "";
        note.hidden = !note.textContent;
        note.style.borderColor = note.textContent.startsWith("✓") ? "#0072B2" : "#D55E00";
      });
    model.on("change:picked", paint);
    model.on("change:notes", paint);
    paint();
  },
};
