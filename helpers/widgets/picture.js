// An image with alt text that reports where it is dragged, as fractions of its width and height.
export default {
  render({ model, el }) {
    const image = el.appendChild(document.createElement("img"));
    image.draggable = false;
    image.style.maxWidth = "100%";
    const paint = () => {
      const previous = image.src;
      image.src = URL.createObjectURL(new Blob([model.get("png")], { type: "image/png" }));
      image.alt = model.get("alt");
      URL.revokeObjectURL(previous);
    };
    model.on("change:png", paint);
    paint();
    if (!model.get("movable")) return;

    let gesture = 0;
    const report = (event) => {
      const box = image.getBoundingClientRect();
      const across = (event.clientX - box.left) / box.width;
      const up = (box.bottom - event.clientY) / box.height;
      model.set("pointer", [gesture, across, up]);
      model.save_changes();
    };
    Object.assign(image.style, { cursor: "grab", touchAction: "none" });
    image.onpointerdown = (event) => {
      gesture = Date.now();
      image.setPointerCapture(event.pointerId);
      report(event);
    };
    image.onpointermove = (event) => image.hasPointerCapture(event.pointerId) && report(event);
  },
};
