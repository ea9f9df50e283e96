import useSWR, { type SWRConfiguration } from 'swr';

export interface Request {
  query: string;
  variables?: object;
}

export interface Estimate {
  value: number;
  lower: number | null;
  upper: number | null;
}

class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export const needsToken = (error?: ApiError) => error?.code === 'UNAUTHENTICATED';

async function post<Answer>(path: string, type: string, body: BodyInit): Promise<Answer> {
  const token = sessionStorage.getItem('token');
  const headers = { 'content-type': type, ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { method: 'POST', headers, body }).catch(() => {
    throw new ApiError('The server does not answer. Is it still running?');
  });
  const answer = (await response.json()) as Answer & {
    errors?: { message: string; extensions?: { code: string } }[];
  };
  if (answer.errors) throw new ApiError(answer.errors[0].message, answer.errors[0].extensions?.code);
  return answer;
}

export async function ask<Data>(request: Request): Promise<Data> {
  return (await post<{ data: Data }>('/graphql', 'application/json', JSON.stringify(request))).data;
}

export async function upload(file: File): Promise<string> {
  return (
    await post<{ id: string }>(
      `/uploads?name=${encodeURIComponent(file.name)}`,
      'application/octet-stream',
      file,
    )
  ).id;
}

export function useQuery<Data>(request: Request | null, options?: SWRConfiguration<Data, ApiError>) {
  return useSWR<Data, ApiError>(request, ask<Data>, {
    revalidateOnFocus: false,
    errorRetryInterval: 1000,
    shouldRetryOnError: (error) => !needsToken(error),
    ...options,
  });
}
