// A product card's button. It speaks to the storefront that the page belongs to, so the cart is the shopper's own.
import { element, link } from "./dom.js";

const call = async (address, options) => {
  const response = await fetch(address, options);
  return response.ok ? response : Promise.reject(response);
};
const read = async (address) => (await call(address)).json();
const post = (address, body, headers) =>
  call(address, { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) });

const shopify = (root) => ({
  cart: `${root}cart`,
  async versions(handle) {
    const { variants } = await read(`${root}products/${handle}.js`);
    return variants.map(({ id, title, available }) => ({ id, title, isSoldOut: !available }));
  },
  add: (id) => post(`${root}cart/add.js`, { items: [{ id, quantity: 1 }] }),
});

// Without pretty permalinks, the API's address has a query already.
const wooCommerce = (api) => ({
  cart: window.wc_add_to_cart_params?.cart_url,
  async versions(handle) {
    const products = await read(`${api}wc/store/v1/products${api.includes("?") ? "&" : "?"}slug=${handle}`);
    const { id, variations } = products.find(({ slug }) => slug.toLowerCase() === handle.toLowerCase());
    const versions = variations.map((each) => ({ id: each.id, title: each.attributes.map(({ value }) => value).join(" / ") }));
    return versions.length ? versions : [{ id }];
  },
  async add(id) {
    const { headers } = await call(`${api}wc/store/v1/cart`);
    await post(`${api}wc/store/v1/cart/add-item`, { id, quantity: 1 }, { Nonce: headers.get("Nonce") });
  },
});

function storefront() {
  const api = document.querySelector('link[rel="https://api.w.org/"]')?.href;
  if (window.Shopify?.routes) return shopify(window.Shopify.routes.root);
  return api && document.body.matches(".woocommerce-js, .woocommerce-no-js") && wooCommerce(api);
}

export function cartButton({ handle, is_sold_out }, words) {
  const store = storefront();
  if (!store || is_sold_out) return null;
  const picker = element("select", { hidden: true, required: true, ariaLabel: words.version });
  const button = element("button", {}, words.add_to_cart);
  const status = element("small", { role: "status" });
  let versions;

  async function add() {
    if (!versions) {
      versions = await store.versions(encodeURIComponent(handle));
      const options = versions.map(({ id, title, isSoldOut }) => element("option", { value: id, disabled: Boolean(isSoldOut) }, title));
      picker.append(element("option", { value: "" }, words.version), ...options);
      picker.hidden = picker.disabled = versions.length === 1;
      if (!picker.hidden) return picker.focus();
    }
    await store.add(Number(picker.value) || versions[0].id);
    status.replaceChildren(link(store.cart, words.added));
    dispatchEvent(new CustomEvent("candor:cart", { detail: { handle } }));
  }

  picker.disabled = true;
  return element("form", { className: "cart", onsubmit: async (event) => {
    event.preventDefault();
    button.disabled = true;
    status.replaceChildren();
    await add().catch(() => status.replaceChildren(words.not_added));
    button.disabled = false;
  } }, picker, button, status);
}
