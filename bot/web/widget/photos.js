// A phone's photo is often over the limit, and far larger than an agent needs.
const LONGEST_SIDE = 2560;
const QUALITY = 0.85;

// The file itself, if the browser cannot read it as a picture.
export async function shrunk(file) {
  try {
    const picture = await createImageBitmap(file);
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const canvas = Object.assign(document.createElement("canvas"), { width: picture.width * scale, height: picture.height * scale });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    context.fillRect(0, 0, canvas.width, canvas.height); // A JPEG would show transparency as black.
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const smaller = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
    return smaller ? new File([smaller], file.name) : file;
  } catch {
    return file;
  }
}
