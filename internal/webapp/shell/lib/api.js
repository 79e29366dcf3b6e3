export async function request(path, query = {}, options = {}) {
  let response;
  try {
    response = await fetch(new URL(`api/${path}?${new URLSearchParams(query)}`, location.origin + location.pathname), options);
  } catch {
    throw new Error("The server does not answer, so nothing can be saved. Start xinfotabs audit again.");
  }
  if (!response.ok) throw Object.assign(new Error((await response.text()).trim()), { changed: response.status === 409 });
  return response;
}

export const get = async (path, query) => (await request(path, query)).json();

export const upload = async (path, query, body) => (await request(path, query, { method: "POST", body })).json();

export const post = (path, body, query) => upload(path, query, JSON.stringify(body));
