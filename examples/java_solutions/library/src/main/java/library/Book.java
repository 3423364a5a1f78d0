package library;

public record Book(String title, Genre genre) {}
