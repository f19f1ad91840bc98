/** Calls the admin API, and resolves with the status and the body. */
export async function admin(url: string, token: string, route: string, method = "GET", body?: object) {
  const response = await fetch(`${url}/admin/${route}`, {
    method,
    body: body && JSON.stringify(body),
    headers: { Authorization: `Bearer ${token}` },
  });
  return { status: response.status, body: await response.json() };
}
