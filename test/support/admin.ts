/** Calls the admin API, and resolves with the status and the body. */
export async function admin(url: string, token: string, route: string, method = "GET") {
  const response = await fetch(`${url}/admin/${route}`, {
    method,
    headers: { Authorization: `Bearer ${token}` },
  });
  return { status: response.status, body: await response.json() };
}
