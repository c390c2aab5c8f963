export const ReportButton = (_: { players: { id: string; name: string }[]; tableId?: string }) => null;
